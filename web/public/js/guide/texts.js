// The guide's texts are long, so they are kept out of lang/ and fetched with the guide, in one language.

import { prefs } from "../lib/device.js";
import { attempt } from "../lib/dom.js";
import { loadPart } from "../lib/parts.js";

/** @type {Record<string, string>} */
let texts = {};
/** The language last asked for. */
let requested = "";

export async function loadTexts() {
	const language = prefs.language;
	requested = language;
	const fetched = await loadPart(language === "ro" ? import("./ro.js") : import("./en.js"));
	if (language === requested) texts = fetched.default;
}

/** The options can change the language while the guide is open. */
export function followLanguage() {
	if (prefs.language !== requested) attempt(loadTexts);
}

/** The guide's text for `key`, with `{name}` filled in. @param {string} key @param {Record<string, unknown>} [values] */
export const text = (key, values = {}) => texts[key].replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
