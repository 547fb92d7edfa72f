/** Runs in the page. Gives the addresses of all that it asked for before it had loaded. */
export function firstScreenFiles(): string[] {
  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return performance
    .getEntries()
    .filter(({ name, startTime }) => name.startsWith("http") && startTime < page.loadEventStart)
    .map(({ name }) => name);
}
