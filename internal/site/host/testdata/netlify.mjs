// Prints what Netlify's own parsers make of the netlify.toml, _headers and _redirects in a folder.
import { join } from "node:path";
import process from "node:process";
import { resolveConfig } from "@netlify/config";
import { parseAllHeaders } from "@netlify/headers-parser";
import { parseAllRedirects } from "@netlify/redirect-parser";

const dir = process.argv[2];
const builds = {};
for (const context of ["production", "deploy-preview", "branch-deploy"]) {
  const { config } = await resolveConfig({ cwd: dir, repositoryRoot: dir, context, branch: "main", offline: true, buffer: true });
  builds[context] = config.build;
}
const headers = await parseAllHeaders({ headersFiles: [join(dir, "_headers")], minimal: true });
const redirects = await parseAllRedirects({ redirectsFiles: [join(dir, "_redirects")], configRedirects: [], minimal: true });
const errors = [...headers.errors, ...redirects.errors].map(String);
process.stdout.write(JSON.stringify({ builds, headers: headers.headers, redirects: redirects.redirects, errors }));
