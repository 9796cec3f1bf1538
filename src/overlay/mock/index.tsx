import { adoptStyles } from "../launcher/dock.ts";
import { shell } from "../state/session.ts";
import { styles } from "./styles.ts";

adoptStyles(shell.root, styles);

export { MockBanner } from "./banner.tsx";
export { MockPanel } from "./panel.tsx";
