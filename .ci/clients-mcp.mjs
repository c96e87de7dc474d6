// Calls every tool, in the repository that .ci/clients makes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command: "dreamcheck", args: ["serve", "mcp"] }));
const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;

const { tools } = await client.listTools();
assert.deepEqual(tools.map((tool) => tool.name).sort(), ["check", "explain", "fix", "references"]);

const { findings } = await call("check", { base: "HEAD" });
assert.deepEqual(findings.map((f) => [f.check, f.path, f.line]), [["broken-refs", "README.md", 3]]);
assert.deepEqual((await call("check", { files: ["docs/horn.md"] })).findings, []);

const { references } = await call("references", { path: "docs/horn.md", heading: "In fog" });
assert.deepEqual(references, [{ path: "README.md", line: 3, target: "docs/horn.md" }]);

assert.match((await call("explain", { check: "broken-refs" })).text, /It fires on/);

const { patch } = await call("fix", {});
assert.match(patch, /^\+.*docs\/light\.md/m);
execFileSync("git", ["apply", "--check"], { input: patch });

await client.close();
console.log("ok: the TypeScript client called every tool");
