import { Store } from "./store";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const wanted = () => localStorage.getItem("theme") ?? (prefersDark.matches ? "dark" : "light");

export const theme = new Store(wanted());
const apply = () => document.documentElement.setAttribute("data-theme", theme.value);
apply();
theme.subscribe(apply);
prefersDark.addEventListener("change", () => theme.set(wanted()));

export function toggleTheme() {
  localStorage.setItem("theme", theme.value === "dark" ? "light" : "dark");
  theme.set(wanted());
}

/** A colour of the style sheet, for what is drawn or saved outside it. */
export const colour = (name: string) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const HUES = 12;
const hues = new Map<string, number>();

/** Types get their hues in the order in which they are first shown, and keep them. */
export function hueOf(type: string | null): string {
  if (!type) return "untyped";
  if (!hues.has(type)) hues.set(type, hues.size % HUES);
  return `hue-${hues.get(type)}`;
}
