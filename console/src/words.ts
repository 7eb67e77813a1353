export const number = (value: number) => value.toLocaleString("en", { maximumFractionDigits: 2 });

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

/** A relation as it is read: the end of an IRI, with spaces. */
export const spoken = (relation: string) =>
  (relation.match(/[^/#]+(?=\/?$)/)?.[0] ?? relation).replaceAll("_", " ");

export const cut = (text: string, length: number) =>
  text.length > length ? `${[...text].slice(0, length - 1).join("")}…` : text;

/** Items with commas between them. One that has a comma of its own is in double quotes. */
export const listOf = (text?: string | null) =>
  [...(text ?? "").matchAll(/\s*"([^"]*,[^"]*)"\s*(?=,|$)|[^,]+/g)]
    .map(([whole, quoted]) => (quoted ?? whole).trim())
    .filter(Boolean);

export const textOf = (items: string[]) =>
  items.map((each) => (each.includes(",") ? `"${each}"` : each)).join(", ");

/** The first of January stands for its year, and midnight for its day. */
export function shortTime(moment: string): string {
  const [day = "", clock = ""] = moment.split("T");
  if (!clock) return moment;
  return clock.startsWith("00:00:00+")
    ? day.replace(/-01-01$/, "")
    : `${day} ${clock.slice(0, 5)} UTC`;
}

export const DAY = 86_400_000;

/** JavaScript wants six digits in a year before the common era. */
export const millisecondsOf = (time: string) =>
  Date.parse(
    time
      .replace(/^\d{3}(?!\d)/, "0$&")
      .replace(/^-(\d{1,4})/, (_, year) => `-${year.padStart(6, "0")}`),
  );

export const dayOf = (milliseconds: number) =>
  new Date(milliseconds).toISOString().replace(/^-00/, "-").replace(/T.*/, "");
