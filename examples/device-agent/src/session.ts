// The protocol's rules, which are the same on every platform.

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { ServerError, Status } from "nice-grpc";
import { type ActRequest, ActResponse, Delivery, Observation } from "../gen/trodden_core/v1/device.js";
import type { Tree } from "../gen/trodden_core/v1/tree.js";
import { type Notes, Refused } from "./notes.js";

const NOT_FOR_DEVICES = ["toggle", "wait", "screenshot"];
const KEPT_TREES = 16;

export class Session {
  /** The last screens, by revision. */
  readonly trees = new Map<number, Tree>();
  private revision = 0;
  private readonly actionIds = new Set<string>();
  private readonly placeholders = new Map<string, string>();

  constructor(private readonly app: Notes, private readonly lease: string) {}

  conceal(secrets: Record<string, string>): void {
    for (const [placeholder, secret] of Object.entries(secrets)) {
      if (secret && !this.placeholders.has(secret)) this.placeholders.set(secret, placeholder);
    }
  }

  async observe(knownRevision = 0, waitMs = 0): Promise<Observation> {
    // This app changes only when it is acted on. A real driver would wake at the first change.
    if (knownRevision === this.revision) await sleep(waitMs);
    return this.report(knownRevision);
  }

  act(request: ActRequest): ActResponse {
    const kind = request.action?.kind;
    if (request.lease !== this.lease) throw new ServerError(Status.PERMISSION_DENIED, "the lease is stale");
    if (!request.actionId || !kind || NOT_FOR_DEVICES.includes(kind.$case)) {
      throw new ServerError(Status.INVALID_ARGUMENT, "an action needs an id, and a kind for a device");
    }
    if (this.actionIds.has(request.actionId)) {
      throw new ServerError(Status.ALREADY_EXISTS, "this action was already received");
    }
    this.actionIds.add(request.actionId);
    this.conceal(request.secrets);

    const reply = (delivery: Delivery, detail = "") =>
      ActResponse.create({ delivery, detail, observation: this.report(request.revision) });
    if (request.revision !== this.revision) return reply(Delivery.DELIVERY_STALE, "the screen has changed");
    try {
      this.app.perform(kind, this.nodeAt(request.node));
    } catch (error) {
      if (error instanceof Refused) return reply(Delivery.DELIVERY_REFUSED, error.message);
      throw error;
    }
    return reply(Delivery.DELIVERY_DELIVERED);
  }

  private nodeAt(index?: number) {
    if (index === undefined) return undefined;
    const node = this.trees.get(this.revision)?.nodes[index];
    if (!node) throw new ServerError(Status.INVALID_ARGUMENT, `the screen has no node ${index}`);
    return node;
  }

  private report(knownRevision: number): Observation {
    const tree = this.app.tree();
    if (!isDeepStrictEqual(tree, this.trees.get(this.revision))) {
      this.trees.set(++this.revision, tree);
      this.trees.delete(this.revision - KEPT_TREES);
    }
    const observation = Observation.create({
      revision: this.revision,
      tree: knownRevision === this.revision ? undefined : tree,
      appeared: this.app.takeToasts(),
    });
    return JSON.parse(JSON.stringify(observation), (_, value) =>
      typeof value === "string" ? this.redact(value) : value,
    );
  }

  /** In one pass and the longest first, so that no secret spoils another or a placeholder. */
  private redact(text: string): string {
    const secrets = [...this.placeholders.keys()].sort((a, b) => b.length - a.length);
    if (!secrets.length) return text;
    const any = secrets.map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
    return text.replace(new RegExp(any, "g"), (secret) => this.placeholders.get(secret)!);
  }
}
