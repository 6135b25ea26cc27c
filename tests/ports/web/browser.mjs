// A folder served on this machine, and Chromium with a page of it.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";

const types = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };

export async function inBrowser(folder, path, work) {
  const server = createServer(async (request, response) => {
    const file = join(folder, normalize(new URL(request.url, "http://localhost").pathname));
    const bytes = await readFile(file).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(file)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    return await atAddress(`http://127.0.0.1:${server.address().port}/${path}`, work);
  } finally {
    server.close();
  }
}

export async function atAddress(address, work) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--no-sandbox", "--no-proxy-server", "--disable-background-networking"],
  });
  try {
    const page = await browser.newPage();
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(address);
    return await Promise.race([work(page), failure]);
  } finally {
    await browser.close();
  }
}
