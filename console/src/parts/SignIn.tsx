import { type Failure, token } from "../api";
import { Field, submitted } from "./forms";

export function SignIn({ error }: { error?: Failure }) {
  return (
    <main class="centred">
      <form
        class="card stack sign-in"
        onSubmit={submitted((values) => token.set(values.token ?? null))}
      >
        <h1 class="brand">
          <img src="console/icon.svg" alt="" /> Ripplegraph
        </h1>
        <p>
          This server needs a token. Make one where it runs, with{" "}
          <code>ripplegraph token create NAME --write</code>.
        </p>
        <Field label="Token" name="token" type="password" pattern="\s*[!-~]+\s*" required />
        {error && (
          <p class="error" role="alert">
            That token is wrong or was revoked.
          </p>
        )}
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
