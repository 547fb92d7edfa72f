import { byId, h } from "./dom.ts";

const tasks: { label: string }[] = [];

/** Shows a label for as long as `work` takes. The style sheet keeps quick work from flashing. */
export async function withProgress<T>(label: string, work: Promise<T>): Promise<T> {
  const task = { label };
  tasks.push(task);
  render();
  try {
    return await work;
  } finally {
    tasks.splice(tasks.indexOf(task), 1);
    render();
  }
}

function render(): void {
  const task = tasks.at(-1);
  byId("progress").replaceChildren(...(task ? [h("span", {}, `${task.label}…`)] : []));
}
