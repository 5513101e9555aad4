// Submits a search of the demo shop, follows the run, and exits as `trodden run` would.
// Usage: npm start -- HOST:PORT APP_URL [EXPECTED_TEXT]

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as grpc from "nice-grpc";
import { ExecutorServiceDefinition, Job } from "./gen/trodden_core/v1/executor.js";
import { type CaseResult, Status } from "./gen/trodden_core/v1/result.js";

const ATTEMPTS = 10;
const [server, app, expected = "Ceramic Mug"] = process.argv.slice(2);
if (!app) {
  console.error("usage: npm start -- HOST:PORT APP_URL [EXPECTED_TEXT]");
  process.exit(2);
}

const job = Job.create({
  device: "web://",
  app: { id: app },
  case: {
    name: "Find a mug",
    steps: [
      { intent: 'Search for "mug"' },
      { assertions: [{ form: { $case: "sentence", value: `page contains "${expected}"` } }] },
    ],
  },
});

function connect() {
  const { TRODDEN_TOKEN: token, TRODDEN_TLS_CA: ca } = process.env;
  const credentials = ca ? grpc.ChannelCredentials.createSsl(readFileSync(ca)) : undefined;
  const metadata = grpc.Metadata(token ? { authorization: `Bearer ${token}` } : {});
  const channel = grpc.createChannel(server, credentials);
  return grpc.createClient(ExecutorServiceDefinition, channel, { "*": { metadata } });
}

async function run(): Promise<CaseResult> {
  const executor = connect();
  // With the key and the sequence, trying again neither runs the case twice nor repeats an event.
  const key = randomUUID();
  let after = 0;
  for (let attempt = 1; ; attempt++) {
    try {
      const { run } = await executor.submitRun({ job, key });
      for await (const reply of executor.watchRun({ runId: run!.id, after })) {
        after = reply.sequence;
        const event = reply.event?.event;
        if (event?.$case === "action") console.log(event.value.description);
        if (event?.$case === "result") return event.value;
      }
      throw new Error("the run's events ended without a result");
    } catch (error) {
      const passing = error instanceof grpc.ClientError && error.code === grpc.Status.UNAVAILABLE;
      if (!passing || attempt === ATTEMPTS) throw error;
      await sleep(1000);
    }
  }
}

try {
  const { name, status, error } = await run();
  console.log(`${name}: ${Status[status]} ${error}`);
  const green = status === Status.STATUS_PASSED || status === Status.STATUS_HEALED;
  process.exitCode = green ? 0 : status === Status.STATUS_FAILED ? 1 : 3;
} catch (error) {
  console.error(String(error));
  process.exitCode = 3;
}
