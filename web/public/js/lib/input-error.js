/** Something that the page turns down by itself. Its message is a key for `t`. */
export class InputError extends Error {
	/** @param {string} key @param {Record<string, unknown>} [values] for the message's blanks */
	constructor(key, values) {
		super(key);
		this.values = values;
	}
}

/** For a failed `import()`. Older browsers never try one again, so the message offers a reload.
 * @param {unknown} cause @returns {never} */
export function notLoaded(cause) {
	console.error(cause);
	throw new InputError("error.not_loaded");
}
