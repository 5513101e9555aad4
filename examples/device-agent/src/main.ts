// Serves the agent. It reads the same variables as `trodden serve device`.

import { createHash, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer, ServerCredentials, ServerError, type ServerMiddleware, Status } from "nice-grpc";
import { DeviceServiceDefinition } from "../gen/trodden_core/v1/device.js";
import { Agent } from "./agent.js";

const { TRODDEN_TOKEN: token, TRODDEN_TLS_CERT: cert, TRODDEN_TLS_KEY: key } = process.env;
const listen = process.env.TRODDEN_LISTEN ?? "127.0.0.1:50052";
const host = listen.slice(0, listen.lastIndexOf(":"));

if (!token && !["127.0.0.1", "[::1]", "localhost"].includes(host)) {
  throw new Error(`set TRODDEN_TOKEN to listen on ${listen}`);
}
if (!cert !== !key) throw new Error("set both TRODDEN_TLS_CERT and TRODDEN_TLS_KEY, or neither");

const digest = (text = "") => createHash("sha256").update(text).digest();
const demandToken: ServerMiddleware = async function* (call, context) {
  if (token && !timingSafeEqual(digest(context.metadata.get("authorization")), digest(`Bearer ${token}`))) {
    throw new ServerError(Status.UNAUTHENTICATED, "the token is missing or wrong");
  }
  return yield* call.next(call.request, context);
};

const credentials =
  cert && key
    ? ServerCredentials.createSsl(null, [{ cert_chain: readFileSync(cert), private_key: readFileSync(key) }])
    : ServerCredentials.createInsecure();
const server = createServer().use(demandToken);
server.add(DeviceServiceDefinition, new Agent());
console.log(`listening on ${host}:${await server.listen(listen, credentials)}`);
