import { useEffect, useRef, useState } from "preact/hooks";
import type { Access, Operations } from "./operations";
import { place, usePlace } from "./place";
import { Store, useStore } from "./store";

type Name = keyof Operations;
export type Arguments<N extends Name> = Operations[N]["arguments"];
export type Result<N extends Name> = Operations[N]["result"];

export const token = new Store(sessionStorage.getItem("token"));
token.subscribe((value) =>
  value ? sessionStorage.setItem("token", value) : sessionStorage.removeItem("token"),
);
export const access = new Store<Access | undefined>(undefined);
export const useCanWrite = () => useStore(access)?.can_write ?? false;
const writes = new Store(0);

export class Failure extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

export async function request(route: string, body?: object): Promise<Response> {
  const space = place.value.text("space");
  const headers = new Headers(token.value ? { Authorization: `Bearer ${token.value}` } : {});
  const isJson = body && !(body instanceof FormData);
  if (isJson) headers.set("Content-Type", "application/json");
  const response = await fetch(`${route}${space ? `?${new URLSearchParams({ space })}` : ""}`, {
    method: body ? "POST" : "GET",
    headers,
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Failure("The server does not answer. Check that `ripplegraph serve` is running.");
  });
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  if (response.status === 401) access.set(undefined);
  // The operation's name means nothing to someone who pressed a button.
  const detail = said.detail?.replace(`${route.split("/").at(-1)}: `, "");
  throw new Failure(detail ?? `The server answered ${response.status}.`, response.status);
}

export async function call<N extends Name>(name: N, given: Arguments<N>): Promise<Result<N>> {
  return (await request(`api/v1/ops/${name}`, given)).json();
}

export interface Answer<T> {
  /** The latest that came, which stays while the next is loading. */
  data?: T;
  error?: Failure;
  isLoading: boolean;
  retry: () => void;
}

/**
 * Asks again whenever the key changes or something is written. A null key asks nothing.
 * While a slider moves, one question is out at a time, and the steps between are skipped.
 */
export function useAnswer<T>(key: string | null, ask: () => Promise<T>): Answer<T> {
  const [state, setState] = useState<{ key?: string; data?: T; error?: Failure }>({});
  const [attempts, setAttempts] = useState(0);
  const turns = useRef({ asked: 0, shown: 0, answered: Promise.resolve() });
  const here = usePlace();
  const whole = JSON.stringify([key, here.text("space"), useStore(writes), attempts]);
  useEffect(() => {
    const turn = ++turns.current.asked;
    let isWanted = true;
    const show = (outcome: { data?: T; error?: Failure }) => {
      if (turn < turns.current.shown) return;
      turns.current.shown = turn;
      setState({ key: whole, ...outcome });
    };
    const send = () =>
      ask().then(
        (data) => show({ data }),
        (error) => show({ error }),
      );
    if (key === null) show({});
    else if (!here.isPassing) turns.current.answered = send();
    else
      turns.current.answered = turns.current.answered.then(() => (isWanted ? send() : undefined));
    return () => {
      isWanted = false;
    };
  }, [whole]);
  const retry = () => setAttempts(attempts + 1);
  return key === null
    ? { isLoading: false, retry }
    : { ...state, isLoading: state.key !== whole, retry };
}

export function useRead<N extends Name>(name: N, given: Arguments<N> | null) {
  return useAnswer(given && JSON.stringify([name, given]), () => call(name, given as Arguments<N>));
}

/** Runs what a person asked for, one thing at a time, and keeps its failure to show. */
export function useAction() {
  const [state, setState] = useState<{ isBusy: boolean; error?: Failure }>({ isBusy: false });
  async function run(action: () => Promise<unknown>, { isWrite = true } = {}) {
    setState({ isBusy: true });
    try {
      await action();
      setState({ isBusy: false });
      if (isWrite) writes.set(writes.value + 1);
    } catch (error) {
      setState({ isBusy: false, error: error as Failure });
    }
  }
  return { ...state, run };
}
