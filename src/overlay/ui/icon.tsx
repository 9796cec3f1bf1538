const PATHS = {
  close: "M6 6l12 12M18 6 6 18",
  check: "m5 13 4.5 4.5L19 7",
  element: "m5 4 6 16 2.5-6.5L20 11z",
  text: "M5 7V5h14v2M12 5v14M9 19h6",
  region: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4",
  page: "M4 4h16v16H4zM4 9h16",
  pen: "m4 20 1-5L16 4l4 4L9 19z",
  image: "M4 5h16v14H4zM4 16l5-5 7 8M14 15l2-2 4 4",
  up: "M12 19V5M6 11l6-6 6 6",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  more: "M5 12h1M11.5 12h1M18 12h1",
  link: "m9 15 6-6M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1",
  layers: "m12 4 9 5-9 5-9-5zM3 14l9 5 9-5",
  arrow: "M5 19 19 5M9 5h10v10",
  box: "M4 6h16v12H4z",
  blur: "M12 4s6 6 6 10a6 6 0 0 1-12 0c0-4 6-10 6-10z",
  held: "M9 6v12M15 6v12",
  waiting: "M11 4v9h7",
  working: "M12 4a8 8 0 1 1-8 8",
  checking: "M4 10a6 6 0 1 0 12 0 6 6 0 0 0-12 0m11 5 5 5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  sliders: "M4 8h16M4 16h16M9 5v6M15 13v6",
  ruler: "M4 7v10M20 7v10M4 12h16",
  hide: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M5 20 19 4",
  undo: "M8 5 4 9l4 4M4 9h11a5 5 0 0 1 0 10h-4",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg viewBox="0 0 24 24" data-icon={name} aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  name: IconName;
  label: string;
  onClick(): void;
  disabled?: boolean;
  "aria-pressed"?: boolean;
  "aria-expanded"?: boolean;
}

export function IconButton({ name, label, ...rest }: Props) {
  return (
    <button type="button" class="icon" aria-label={label} title={label} {...rest}>
      <Icon name={name} />
    </button>
  );
}
