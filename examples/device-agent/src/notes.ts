// The app under test, and its driver. An agent for a real platform replaces this file.

import type { Action } from "../gen/trodden_core/v1/action.js";
import { type DeepPartial, Node, Platform, Role, Tree } from "../gen/trodden_core/v1/tree.js";

const [WIDTH, HEIGHT, LINE] = [320, 640, 48];
const MOST_NOTES = 8;
// A node's handle: a note's Delete button has FIRST_DELETE plus the note's index.
const [FIELD, ADD, FIRST_DELETE] = [1, 2, 3];

/** The action did nothing, since the device or the control cannot do it. */
export class Refused extends Error {}

export class Notes {
  static readonly id = "example.notes";
  private draft = "";
  private notes: string[] = [];
  private toasts: string[] = [];

  tree(): Tree {
    const nodes: Node[] = [];
    const add = (parent: number, line: number, [left, right]: number[], rest: DeepPartial<Node>) => {
      const bounds = { left, top: line * LINE, right, bottom: (line + 1) * LINE - 4 };
      return nodes.push(Node.create({ parent, bounds, ...rest })) - 1;
    };
    const [whole, wide, narrow] = [[8, 312], [8, 232], [240, 312]];
    const button = { role: Role.ROLE_BUTTON, clickable: true };
    const disabled = !this.canAdd();

    const root = add(-1, 0, whole, { bounds: { right: WIDTH, bottom: HEIGHT } });
    add(root, 0, whole, { role: Role.ROLE_HEADING, text: "Notes" });
    add(root, 1, wide, { role: Role.ROLE_FIELD, hint: "New note", value: this.draft, handle: FIELD });
    add(root, 1, narrow, { ...button, text: "Add", state: { disabled }, handle: ADD });
    const bounds = { top: 2 * LINE, right: WIDTH, bottom: HEIGHT };
    const list = add(root, 2, whole, { role: Role.ROLE_LIST, bounds });
    this.notes.forEach((text, index) => {
      const row = add(list, 2 + index, whole, { role: Role.ROLE_ROW });
      add(row, 2 + index, wide, { role: Role.ROLE_TEXT, text });
      add(row, 2 + index, narrow, { ...button, text: "Delete", handle: FIRST_DELETE + index });
    });
    return Tree.create({ platform: Platform.PLATFORM_ANDROID, width: WIDTH, height: HEIGHT, nodes });
  }

  perform(kind: NonNullable<Action["kind"]>, target?: Node): void {
    const handle = target?.handle ?? 0;
    if (kind.$case === "inputText" && handle === FIELD) {
      this.draft = (kind.value.clearFirst ? "" : this.draft) + kind.value.text;
    } else if (kind.$case === "clearText" && handle === FIELD) {
      this.draft = "";
    } else if (kind.$case === "tap" && handle === ADD && this.canAdd()) {
      this.notes.push(this.draft);
      this.draft = "";
      this.toasts.push("Note added");
    } else if (kind.$case === "tap" && handle >= FIRST_DELETE) {
      this.notes.splice(handle - FIRST_DELETE, 1);
      this.toasts.push("Note deleted");
    } else {
      throw new Refused(`the notes app cannot do ${kind.$case} here`);
    }
  }

  /** The toasts since the last call. */
  takeToasts(): string[] {
    return this.toasts.splice(0);
  }

  private canAdd(): boolean {
    return this.draft.trim() !== "" && this.notes.length < MOST_NOTES;
  }
}
