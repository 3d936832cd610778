import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const SOURCE = new URL("../public/js/", import.meta.url);
const TOP_LEVEL_AWAIT = /^((export )?(const|let) [^=]+ = )?await /m;

test("only main.js awaits while it loads, as a module that fails there can't be tried again", () => {
	const modules = readdirSync(SOURCE, { recursive: true }).filter((name) => name.endsWith(".js"));
	const awaiting = modules.filter((name) => TOP_LEVEL_AWAIT.test(readFileSync(new URL(name, SOURCE), "utf8")));
	assert.deepEqual(awaiting, ["main.js"]);
});
