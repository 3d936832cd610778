// The parts of the client that are fetched when first needed, with their messages and styles.
// A module only names those. If it awaited them, one lost file would break it until a reload.
import { loadMessages } from "./i18n.js";
import { notLoaded } from "./input-error.js";
import { loadStyles } from "./styles.js";

/** @type {string[]} */
const folders = [];
/** @type {string[]} */
const sheets = [];
const opened = new Set();

/** @param {string[]} names folders of `lang/` */
export const needMessages = (...names) => folders.push(...names);

/** @param {string} href */
export const needStyles = (href) => sheets.push(href);

/** The module of an `import()`, once all that it needs has arrived. @template T @param {Promise<T>} importing */
export async function loadPart(importing) {
	const part = await importing.catch(notLoaded);
	const styles = sheets.map(loadStyles);
	// What another part has lost since must not hold this one up.
	if (!opened.has(part)) await Promise.all([loadMessages(...folders), ...styles]);
	opened.add(part);
	return part;
}
