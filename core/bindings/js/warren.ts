import { list, Reader, readLevel, type Level } from "./level.js";
import createCore, { type Core } from "./warren-core.mjs";
import packedWasm from "./warren-wasm.mjs";

export { tileNames } from "./level.js";
export type { Details, Door, Grid, Layer, Level, Marker, Need, Placed, Rect, Room, Sheet, Tiles } from "./level.js";

/** Every refusal. Its message is a sentence for people. */
export class WarrenError extends Error {
  override readonly name = "WarrenError";

  constructor(readonly code: string, message: string) {
    super(message);
  }
}

export interface Param {
  key: string;
  label: string;
  help: string;
  type: "integer" | "chance" | "range" | "toggle" | "choice" | "text";
  /** As `set` takes it. */
  value: string;
  /** In words. */
  allowed: string;
  min: number;
  max: number;
}

/** A layout or project file, ready for many seeds. */
export interface Source {
  readonly floors: number;
  readonly savedSeed: string;
  params(): Param[];
  set(key: string, value: string | number | boolean): void;
  /** Lets a number, such as budget, go evenly from the first floor to the last. */
  setRamp(key: string, first: string | number, last: string | number): void;
  /** A seed is a word or a whole number, in a string because JavaScript rounds large numbers. Floors count from 0. */
  generate(seed: string, floor?: number): Level;
  /** The same level as the text of a layout file. */
  generateJson(seed: string, floor?: number): string;
}

/** Calls a function of warren.h that takes an error. */
function call(core: Core, name: string, ...given: (string | number)[]): number {
  const numbers = given.map((each) => (typeof each === "string" ? core.stringToNewUTF8(each) : each));
  const slot = core._malloc(4);
  const result = core[`_warren_${name}`](...numbers, slot);
  const error = new Reader(core, slot).number();
  for (const address of [slot, ...numbers.filter((_, index) => typeof given[index] === "string")]) core._free(address);
  if (error === 0) return result;
  const thrown = new WarrenError(
    core.UTF8ToString(core._warren_error_code(error)),
    core.UTF8ToString(core._warren_error_message(error)),
  );
  core._warren_error_free(error);
  throw thrown;
}

function requireText(value: unknown, name: string): string {
  if (typeof value !== "string") throw new WarrenError("bad_argument", `The ${name} must be a string.`);
  return value;
}

// Nobody frees a source. Only the most recently used have a handle, and any other loads its text again.
const mostHandles = 16;
const handles = new Map<LoadedSource, number>();

class LoadedSource implements Source {
  readonly floors: number;
  readonly savedSeed: string;
  private readonly settings: { name: string; given: string[] }[] = [];

  constructor(private readonly core: Core, private readonly text: string) {
    this.floors = core._warren_floor_count(this.handle());
    this.savedSeed = core.UTF8ToString(core._warren_saved_seed(this.handle()));
  }

  params(): Param[] {
    const source = this.handle();
    return list(this.core._warren_param_count(source), (index) => {
      const r = new Reader(this.core, this.core._warren_param_at(source, index));
      return {
        key: r.text(), label: r.text(), help: r.text(), type: r.text(), value: r.text(), allowed: r.text(),
        min: r.number(), max: r.number(),
      };
    });
  }

  set(key: string, value: string | number | boolean): void {
    this.change("set_param", requireText(key, "key"), String(value));
  }

  setRamp(key: string, first: string | number, last: string | number): void {
    this.change("set_ramp", requireText(key, "key"), String(first), String(last));
  }

  private change(name: string, ...given: string[]): void {
    call(this.core, name, this.handle(), ...given);
    this.settings.push({ name, given });
  }

  generate(seed: string, floor = 0): Level {
    return this.withLevel(seed, floor, (level) => readLevel(this.core, level));
  }

  generateJson(seed: string, floor = 0): string {
    return this.withLevel(seed, floor, (level) => this.core.UTF8ToString(this.core._warren_level_json(level)));
  }

  private withLevel<T>(seed: string, floor: number, read: (level: number) => T): T {
    if (floor !== (floor | 0)) throw new WarrenError("bad_argument", "The floor must be a whole number.");
    const level = call(this.core, "generate_floor", this.handle(), requireText(seed, "seed"), floor, 0);
    try {
      return read(level);
    } finally {
      this.core._warren_level_free(level);
    }
  }

  private handle(): number {
    let handle = handles.get(this);
    if (handle === undefined) {
      handle = call(this.core, "load", this.text);
      for (const { name, given } of this.settings) call(this.core, name, handle, ...given);
    }
    handles.delete(this);
    handles.set(this, handle);
    if (handles.size > mostHandles) {
      const [[oldest, itsHandle]] = handles;
      handles.delete(oldest);
      this.core._warren_source_free(itsHandle);
    }
    return handle;
  }
}

// The WebAssembly is inside a module, since no one way of finding a file works in Node, in browsers and in every bundler.
async function startCore(): Promise<Core> {
  const packed = Uint8Array.from(atob(packedWasm), (byte) => byte.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  // `locateFile` keeps Emscripten from working out the address of a file that it will not fetch.
  return createCore({ wasmBinary: await new Response(unpacked).arrayBuffer(), locateFile: (name) => name });
}

let starting: Promise<Core> | undefined;

/** Takes the text of a layout or project file. */
export async function load(fileText: string): Promise<Source>;
/** @deprecated `wasmUrl` is not needed, and is ignored. */
export async function load(fileText: string, options: { wasmUrl?: string } | undefined): Promise<Source>;
export async function load(fileText: string): Promise<Source> {
  starting ??= startCore().catch((failure: unknown) => {
    starting = undefined;
    throw failure;
  });
  return new LoadedSource(await starting, requireText(fileText, "file's text"));
}
