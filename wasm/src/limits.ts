// The core has the same limit, but a larger file would use up the memory on its way there.
export const MAX_FILE_SIZE = 2 ** 30;
export const TOO_LARGE = "the file is larger than 1 GiB";
