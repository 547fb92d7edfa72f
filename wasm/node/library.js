// What the command's C++ asks of Node.
addToLibrary({
  linkwrightPause: (milliseconds) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
  },
  linkwrightIsSpeltAs__deps: ["$UTF8ToString"],
  linkwrightIsSpeltAs: (folder, below) =>
    Module.isSpeltAs(UTF8ToString(folder), UTF8ToString(below)),
});
