// What the command's C++ asks of Node.
addToLibrary({
  linkwrightPause: (milliseconds) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
  },
});
