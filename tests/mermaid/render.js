// Prints, as JSON, what Mermaid makes of the flowchart on standard input.
import { text } from "node:stream/consumers";
import mermaid from "mermaid";

console.log(JSON.stringify(await mermaid.render("picture", await text(process.stdin))));
