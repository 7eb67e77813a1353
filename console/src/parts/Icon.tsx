const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11m-5-4l5 5 5-5M5 20h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5m11-5v5h-5",
  minus: "M5 12h14",
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7z",
  plus: "M5 12h14M12 5v14",
  theme: "M12 3a9 9 0 100 18 9 9 0 000-18zm0 0v18m0-13h7m-7 4h9m-9 4h7",
};

export function IconButton(props: {
  icon: keyof typeof PATHS;
  label: string;
  onClick: () => void;
}) {
  return (
    <button
      type="button"
      class="icon"
      title={props.label}
      aria-label={props.label}
      onClick={props.onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[props.icon]} />
      </svg>
    </button>
  );
}
