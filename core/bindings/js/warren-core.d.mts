// The module that Emscripten makes of the C library.
export interface Core {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  UTF8ToString(address: number): string;
  stringToNewUTF8(text: string): number;
  [name: `_${string}`]: (...numbers: number[]) => number;
}

export default function createCore(options: { wasmBinary: ArrayBuffer; locateFile: (name: string) => string }): Promise<Core>;
