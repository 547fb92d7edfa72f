import type { Plugin } from "vite";

// CodeMirror draws a few of its marks with data: images.
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
];

// The demo is a stand-in for a wiki page, and so holds frames.
const EXTRA: Record<string, string[]> = { "/demo.html": ["frame-src 'self'"] };

const CHARSET = '<meta charset="utf-8">';
const ONLY_IN_SHADOW_ROOTS = "!root.head && root.adoptedStyleSheets";

/** Puts every page under a strict content security policy, with no help from the host. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: "linkwright:policy",
    apply: "build",

    transformIndexHtml(html, { path }) {
      if (!html.includes(CHARSET)) throw new Error(`${path} lacks ${CHARSET}`);
      const content = [...POLICY, ...(EXTRA[path] ?? [])].join("; ");
      const tag = `<meta http-equiv="Content-Security-Policy" content="${content}">`;
      return html.replace(CHARSET, `${CHARSET}\n    ${tag}`);
    },

    // Outside a shadow root CodeMirror would add a <style> element, which the policy forbids.
    transform: {
      filter: { id: /node_modules\/style-mod\// },
      handler(code) {
        if (!code.includes(ONLY_IN_SHADOW_ROOTS)) this.error("style-mod mounts styles differently");
        return code.replace(ONLY_IN_SHADOW_ROOTS, "root.adoptedStyleSheets");
      },
    },
  };
}
