import { h } from "../vendor/preact.js";

/** Strokes on a grid of 24. */
const ICONS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  previous: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  send: "M5 12h14M13 6l6 6-6 6",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-3",
  draw: "M5 9h14M5 15h14",
  more: "M4.5 12h1M11.5 12h1M18.5 12h1M5 11.5v1M12 11.5v1M19 11.5v1",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  again: "M19 12a7 7 0 11-2.5-5.4M18 3v4.5h-4.5",
  shuffle: "M4 7h3l9 10h4M4 17h3l9-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 104 0 2 2 0 10-4 0M7 17a2 2 0 104 0 2 2 0 10-4 0",
  person: "M8 8a4 4 0 108 0 4 4 0 10-8 0M4 21c1-8 15-8 16 0",
  menu: "M4 7h16M4 12h16M4 17h16",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9c2 2 2 4 0 6M19 6c3 4 3 8 0 12",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 10l5 5M21 10l-5 5",
  lock: "M6 11h12v9H6zM8 11V8a4 4 0 018 0v3",
  plus: "M12 5v14M5 12h14",
  book: "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2v13",
  search: "M4 11a7 7 0 1014 0 7 7 0 10-14 0M16 16l5 5",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  bell: "M5 17h14l-2-3v-4a5 5 0 00-10 0v4zM10 20h4",
  trophy: "M7 4h10v5a5 5 0 01-10 0zM7 6H4c0 3 1 5 4 5M17 6h3c0 3-1 5-4 5M12 14v6M8 20h8",
  gauge: "M5 18a9 9 0 1114 0M12 13l4-5",
  chart: "M4 4v16h16M7 15l4-6 4 4 5-7",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  pause: "M9 5v14M15 5v14",
  screen: "M3 5h18v11H3zM12 16v4M8 20h8",
  arrow: "M5 19L18 6M9 5h10v10",
  up: "M12 19V6M6 11l6-6 6 6",
  bin: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  play: "M8 5l11 7-11 7z",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
