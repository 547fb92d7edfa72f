import assert from "node:assert/strict";

export function succeeded(result) {
  assert.ok(result.ok, result.error?.message);
  return result.value;
}

export function failed(result, kind) {
  assert.equal(result.error?.kind, kind, result.error?.message);
  return result.error;
}

/** Opens a file, and saves it as `kind`. */
export function convert(workspace, content, kind, { braces, ...options } = {}) {
  const document = succeeded(workspace.open("file", Buffer.from(content), options));
  const saved = succeeded(document.save(kind, { braces }));
  document.close();
  return Buffer.from(saved);
}
