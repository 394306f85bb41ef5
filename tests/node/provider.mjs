// A real OpenID Connect provider on a free port of this machine. It prints its issuer, and ends with its input.
// POST /test changes `state`, and answers with it.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import Provider, { errors } from "oidc-provider";

const state = { seconds: 600, issued: [], refreshes: 0 };
const server = createServer().listen(0, "127.0.0.1");
await new Promise((ready) => server.once("listening", ready));
const issuer = `http://127.0.0.1:${server.address().port}`;
const mail = (id) => (id.includes("@") ? id : `${id}@example.com`);
const on = { enabled: true };

const provider = new Provider(issuer, {
  clients: [
    {
      client_id: "deskhand",
      application_type: "native",
      token_endpoint_auth_method: "none",
      redirect_uris: ["http://127.0.0.1/callback"],
      response_types: ["code"],
      grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
    },
  ],
  cookies: { keys: ["for tests only"] },
  scopes: ["openid", "offline_access", "tools"],
  claims: { email: ["email"], profile: ["name", "team"] },
  conformIdTokenClaims: false,
  findAccount: (_, id) => ({ accountId: id, claims: () => ({ sub: id, team: `Team of ${id}`, email: mail(id) }) }),
  extraTokenClaims: (_, { accountId: id }) => ({
    email: mail(id),
    email_verified: id !== "unverified",
    department: id.match(/\.(\w+)$/)?.[1], // ann.Sales is in Sales
  }),
  issueRefreshToken: () => true,
  features: {
    devInteractions: on,
    deviceFlow: on,
    registration: on,
    revocation: on,
    resourceIndicators: {
      ...on,
      getResourceServerInfo(_, resource) {
        if (!resource.startsWith("http://127.0.0.1:")) throw new errors.InvalidTarget();
        return { scope: "tools", audience: resource, accessTokenFormat: "jwt", accessTokenTTL: state.seconds };
      },
    },
  },
});
provider.on("grant.success", ({ body, oidc }) => {
  state.issued.push(...[body.access_token, body.refresh_token, body.id_token].filter(Boolean));
  state.refreshes += oidc.params.grant_type === "refresh_token";
});
const grants = new Set();
provider.on("grant.saved", (grant) => grants.add(grant.jti));

const serve = provider.callback();
server.on("request", async (request, response) => {
  if (request.url !== "/test") return serve(request, response);
  const { endAll, ...changes } = await json(request);
  if (endAll) for (const grant of grants) await provider.RefreshToken.revokeByGrantId(grant);
  const found = await Promise.all(state.issued.map((token) => provider.RefreshToken.find(token)));
  const alive = found.filter((token) => token && !token.consumed).length;
  response.end(JSON.stringify({ ...Object.assign(state, changes), alive }));
});
console.log(`ISSUER ${issuer}`);
process.stdin.on("end", () => process.exit()).resume();
