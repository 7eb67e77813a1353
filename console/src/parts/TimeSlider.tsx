import { useEffect, useState } from "preact/hooks";
import { adjust, go, place, usePlace } from "../place";
import { DAY, dayOf, millisecondsOf, shortTime } from "../words";
import { IconButton } from "./Icon";

const STEPS = 200;
const PLAYED_STEPS = 50;
const MILLISECONDS_A_STEP = 250;

export function TimeSlider({ firstDate }: { firstDate?: string | null }) {
  const asOf = usePlace().text("as_of");
  const [now] = useState(Date.now);
  const [isPlaying, setPlaying] = useState(false);
  const first = Math.min(firstDate ? millisecondsOf(firstDate) : now, now - DAY);
  const stepOf = (time?: string) => {
    const step = Math.round((STEPS * (millisecondsOf(time ?? "") - first)) / (now - first));
    return Number.isNaN(step) ? STEPS : step;
  };
  // Over a few days, a day is too coarse a step.
  const say =
    now - first < STEPS * DAY ? (time: number) => new Date(time).toISOString().slice(0, 16) : dayOf;
  const move = (step: number) =>
    adjust({ as_of: step < STEPS && say(first + (step * (now - first)) / STEPS) });

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => {
      const step = stepOf(place.value.text("as_of")) + STEPS / PLAYED_STEPS;
      move(step);
      setPlaying(step < STEPS);
    }, MILLISECONDS_A_STEP);
    return () => clearTimeout(timer);
  });
  function play() {
    if (!isPlaying && stepOf(asOf) >= STEPS) move(1);
    setPlaying(!isPlaying);
  }

  if (!firstDate && !asOf) return null;
  return (
    <div class="time">
      <IconButton
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play through time"}
        onClick={play}
      />
      <small>{firstDate && shortTime(firstDate).split(" ")[0]}</small>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={asOf ?? "now"}
        max={STEPS}
        value={stepOf(asOf)}
        onInput={(event) => move(event.currentTarget.valueAsNumber)}
      />
      <input
        key={asOf}
        type="text"
        aria-label="As of"
        placeholder="now"
        title="A year, a month or a day, such as 1950 or 2024-03-01"
        defaultValue={asOf}
        onChange={(event) => go({ as_of: event.currentTarget.value.trim() })}
      />
      <button type="button" disabled={!asOf} onClick={() => go({ as_of: null })}>
        Now
      </button>
    </div>
  );
}
