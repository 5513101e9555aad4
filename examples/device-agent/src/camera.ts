// The app has no pixels, so pictures and videos show the outlines of its nodes.

import h264 from "h264-mp4-encoder";
import { PNG } from "pngjs";
import type { Tree } from "../gen/trodden_core/v1/tree.js";

export function picture(tree: Tree): Buffer {
  return PNG.sync.write(draw(tree));
}

export async function video(trees: Tree[]): Promise<Buffer> {
  const encoder = await h264.createH264MP4Encoder();
  try {
    Object.assign(encoder, { width: trees[0].width, height: trees[0].height, frameRate: 2 });
    encoder.initialize();
    for (const tree of trees) encoder.addFrameRgba(draw(tree).data);
    encoder.finalize();
    return Buffer.from(encoder.FS.readFile(encoder.outputFilename));
  } finally {
    encoder.delete();
  }
}

function draw({ width, height, nodes }: Tree): PNG {
  const image = new PNG({ width, height });
  image.data.fill(255);
  const dot = (x: number, y: number) => image.data.writeUInt32BE(0x404040ff, 4 * (y * width + x));
  for (const { left, top, right, bottom } of nodes.map((node) => node.bounds!)) {
    for (let x = left; x < right; x++) [top, bottom - 1].forEach((y) => dot(x, y));
    for (let y = top; y < bottom; y++) [left, right - 1].forEach((x) => dot(x, y));
  }
  return image;
}
