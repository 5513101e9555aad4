// The DeviceService, for one device that takes one run at a time.

import { createHash, randomUUID } from "node:crypto";
import { ServerError, Status } from "nice-grpc";
import type * as pb from "../gen/trodden_core/v1/device.js";
import { Platform } from "../gen/trodden_core/v1/tree.js";
import { picture, video } from "./camera.js";
import { Notes } from "./notes.js";
import { Session } from "./session.js";

const DEVICE = { url: "android://notes", platform: Platform.PLATFORM_ANDROID, name: "Notes in memory" };
const CHUNK_BYTES = 512 * 1024;

async function leftOut(): Promise<never> {
  throw new ServerError(Status.UNIMPLEMENTED, "this agent leaves that optional call out");
}

export class Agent implements pb.DeviceServiceImplementation {
  private current?: { name: string; session: Session };
  private epoch = 0;

  fetch = leftOut;
  intercept = leftOut;
  saveLogin = leftOut;

  async listDevices() {
    return { devices: [DEVICE] };
  }

  async prepare({ device }: pb.PrepareRequest) {
    if (device !== DEVICE.url && device !== "android://") {
      throw new ServerError(Status.UNAVAILABLE, `this agent has only ${DEVICE.url}`);
    }
    return {};
  }

  async putBlob(): Promise<never> {
    throw new ServerError(Status.FAILED_PRECONDITION, "the notes app takes no files");
  }

  async open(request: pb.OpenRequest) {
    await this.prepare(request);
    if (request.app?.id !== Notes.id) {
      throw new ServerError(Status.FAILED_PRECONDITION, `only ${Notes.id} is installed`);
    }
    if (request.epoch && request.epoch < this.epoch) {
      throw new ServerError(Status.PERMISSION_DENIED, "the lease is stale");
    }
    this.epoch = Math.max(this.epoch, request.epoch);
    const [name, session] = [randomUUID(), new Session(new Notes(), request.lease)];
    this.current = { name, session };
    session.conceal(request.secrets);
    return { session: name, observation: await session.observe() };
  }

  async observe({ session, revision, waitMs }: pb.ObserveRequest) {
    return { observation: await this.session(session).observe(revision, waitMs) };
  }

  async act(request: pb.ActRequest) {
    return this.session(request.session).act(request);
  }

  async *capture(request: pb.CaptureRequest) {
    const { trees } = this.session(request.session);
    const recent = [...trees.values()];
    const [mediaType, data] = request.video
      ? ["video/mp4", await video(recent)]
      : ["image/png", picture(trees.get(request.revision) ?? recent.at(-1)!)];
    const blob = { sha256: createHash("sha256").update(data).digest("hex"), mediaType, size: data.length };
    for (let start = 0; start < data.length; start += CHUNK_BYTES) {
      yield { chunk: { blob, data: data.subarray(start, start + CHUNK_BYTES) } };
    }
  }

  async close({ session }: pb.CloseRequest) {
    this.session(session);
    this.current = undefined;
    return { log: [] };
  }

  private session(name: string): Session {
    if (this.current?.name !== name) {
      throw new ServerError(Status.NOT_FOUND, "the session has ended, or another run has taken the device");
    }
    return this.current.session;
  }
}
