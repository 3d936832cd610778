import { notLoaded } from "./input-error.js";

/** @type {Record<string, string | Record<string, string>>} */
let messages = {};
let locale = "en-GB";
let plurals = new Intl.PluralRules(locale);

let language = "en";
export let currency = "RON";
/** The folders of `lang/` whose messages are in use. */
const folders = new Set(["."]);

async function fetchMessages() {
	const [wanted, names] = [language, [...folders]];
	const files = await Promise.all(names.map((folder) => import(`../lang/${folder}/${wanted}.js`))).catch(notLoaded);
	if (wanted !== language) return;
	messages = Object.assign({}, messages, ...files.map((file) => file.default));
	locale = wanted === "ro" ? "ro-RO" : "en-GB";
	plurals = new Intl.PluralRules(locale);
}

/** @param {string} code */
export function setCurrency(code) {
	currency = code;
}

/** @param {string} chosen */
export function setLanguage(chosen) {
	language = chosen === "ro" ? "ro" : "en";
	return fetchMessages();
}

/** Add the messages in these folders of `lang/`, which only some pages need. @param {string[]} names */
export function loadMessages(...names) {
	for (const name of names) folders.add(name);
	return fetchMessages();
}

/** @param {string} key */
export const translates = (key) => key in messages;

/** The message for `key`, with `{name}` filled in and its plural form chosen by `n`.
 * @param {string} key @param {Record<string, any>} [values] */
export function t(key, values = {}) {
	if (!translates(key)) return key;
	let message = messages[key];
	if (typeof message !== "string") message = message[plurals.select(values.n)] ?? message.other;
	return message.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** @param {number} value @param {number} [digits] @param {Intl.NumberFormatOptions} [options] */
export const number = (value, digits = 0, options = {}) =>
	value
		.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits, ...options })
		.replace("-", "−");

/** @param {number} value @param {number} [digits] */
export const signed = (value, digits = 0) => number(value, digits, { signDisplay: "exceptZero" });

/** @param {number} fraction @param {number} [digits] */
export const percent = (fraction, digits = 1) =>
	number(fraction, digits, { style: "percent", minimumFractionDigits: 0 });

/** @param {number} value */
export const rating = (value) => `${Math.round(value)}`;

/** @param {number} bani @param {boolean} [withSign] */
export const money = (bani, withSign = false) =>
	number(bani / 100, 2, {
		style: "currency",
		currency,
		currencyDisplay: "code",
		signDisplay: withSign ? "exceptZero" : "auto"
	});

/** Bani from "12,50" or "12.50", or null. "1.000" is refused: it could mean one or a thousand.
 * @param {string} text */
export function parseMoney(text) {
	const unit = currency === "RON" ? /ron|lei/i : new RegExp(currency, "i");
	const parts = /^\s*([-−]?)(\d{1,9})(?:[.,](\d{0,2}))?\s*$/.exec(text.replace(unit, " "));
	if (!parts) return null;
	return (parts[1] ? -1 : 1) * (Number(parts[2]) * 100 + Number((parts[3] ?? "").padEnd(2, "0")));
}

/** An amount as it would be typed. @param {number} bani */
export const moneyInput = (bani) => number(bani / 100, bani % 100 ? 2 : 0, { useGrouping: false });

/** @param {number} at */
export const dateTime = (at) => new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} at */
export const date = (at) => new Date(at).toLocaleDateString(locale, { dateStyle: "medium" });

/** @param {number} seconds */
export const duration = (seconds) => (seconds % 60 || !seconds ? `${seconds}\u00a0s` : `${seconds / 60}\u00a0min`);

/** A length of time, in whole minutes once it is over two. @param {number} ms */
export const span = (ms) => duration(ms > 120_000 ? 60 * Math.round(ms / 60_000) : Math.ceil(ms / 1000));

/** "4:05", rounded up so that "0:00" means that time is out. @param {number} ms */
export function clockTime(ms) {
	const seconds = Math.max(0, Math.ceil(ms / 1000));
	return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

export const DAY_MS = 86_400_000;

/** A moment as a date field writes it, in this device's time zone. @param {number} at */
export const localTime = (at) => new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
