import { button, h } from "../ui/dom.ts";
import { ask } from "./dialog.ts";

interface Question {
  title: string;
  paragraphs: string[];
  accept: string;
  decline: string;
  destructive?: boolean;
}

export async function confirm(question: Question): Promise<boolean> {
  const style = question.destructive ? "danger" : "primary";
  const accepted = await ask<true>(question.title, (answer) => ({
    body: question.paragraphs.map((text) => h("p", {}, text)),
    dismiss: question.decline,
    actions: [button({ class: `button ${style}` }, () => answer(true), question.accept)],
  }));
  return accepted === true;
}
