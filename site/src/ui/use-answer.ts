import { useLayoutEffect, useMemo, useState } from "preact/hooks";

/**
 * Asks whenever `inputs` change, after `pause` milliseconds. Until the answer comes, `value` is the
 * one before. An answer that has been overtaken is dropped, and so is its failure.
 */
export function useAnswer<T>(
  question: () => Promise<T>,
  inputs: unknown[],
  pause = 0,
): { value: T | undefined; pending: boolean } {
  const asked = useMemo(() => ({ question }), inputs);
  const [answer, setAnswer] = useState<{ to: object; value: T }>();
  useLayoutEffect(() => {
    let wanted = true;
    const timer = setTimeout(
      async () => {
        try {
          const value = await asked.question();
          if (wanted) setAnswer({ to: asked, value });
        } catch (error) {
          if (wanted) throw error;
        }
      },
      answer ? pause : 0,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked]);
  return { value: answer?.value, pending: answer?.to !== asked };
}
