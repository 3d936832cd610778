import { needMessages, needStyles } from "../lib/parts.js";

needMessages("study");
needStyles("/css/study.css");
