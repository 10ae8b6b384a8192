/** A certified OpenID Connect provider on loopback, at which anyone signs in under any name. Takes a port and the ways back. */

import { createRequire } from "node:module";

const installed = createRequire(new URL("../../.ci/", import.meta.url));
const { default: Provider } = await import(installed.resolve("oidc-provider"));
const [port, ...waysBack] = process.argv.slice(2);
const client = { client_secret: "secret", redirect_uris: waysBack };

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [
    { ...client, client_id: "nine" },
    { ...client, client_id: "posting", token_endpoint_auth_method: "client_secret_post" },
  ],
  claims: { openid: ["sub"], profile: ["given_name", "preferred_username"], email: ["email"] },
  features: { claimsParameter: { enabled: true } },
  findAccount: (_context, id) => ({
    accountId: id,
    claims: () => ({ sub: id, given_name: id.split("#")[0], preferred_username: "shared@mail.example" }),
  }),
});
provider.listen(Number(port), "127.0.0.1", () => console.log("listening"));
