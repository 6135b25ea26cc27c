// The module that scripts/package-npm makes of the WebAssembly: gzipped, in base64.
declare const packedWasm: string;
export default packedWasm;
