import { ask } from "../../dialogs/dialog.ts";
import { toZipPath } from "../../model/mod-path.ts";
import { button, h } from "../../ui/dom.ts";

interface Wording {
  title: string;
  action: string;
  note?: string;
}

function faultOf(name: string): string | undefined {
  if (name === "") return "Give a name.";
  if (/\p{Cc}/u.test(name)) return "A name cannot hold control characters.";
  const steps = name.split("/");
  if (steps.some((step) => step === "." || step === ".."))
    return "A name cannot hold “.” or “..” as a folder.";
  return steps.includes("") ? "A slash must have a name on either side." : undefined;
}

export function askForMemberName(
  { title, action, note }: Wording,
  proposed: string,
  isTaken: (name: string) => boolean,
): Promise<string | undefined> {
  const fault = h("small", { id: "member-name-fault", class: "fault", role: "alert" });
  const input = h("input", {
    id: "member-name",
    value: proposed,
    "aria-describedby": fault.id,
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const label = h("label", { for: input.id }, "Name in the pack, with its folders");
  const form = h("form", { class: "field path-field" }, label, input, fault);
  const accept = button({ class: "button primary" }, () => form.requestSubmit(), action);

  function validate(): void {
    const name = toZipPath(input.value);
    const found = faultOf(name) ?? (isTaken(name) ? "Another member has this name." : undefined);
    fault.textContent = found ?? "";
    input.ariaInvalid = String(found !== undefined);
    accept.disabled = found !== undefined;
  }
  input.addEventListener("input", validate);
  validate();

  const asking = ask<string>(title, (answer) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!accept.disabled) answer(toZipPath(input.value));
    });
    return {
      body: [form, note && h("p", { class: "muted" }, note)],
      dismiss: "Cancel",
      actions: [accept],
    };
  });
  const start = proposed.lastIndexOf("/") + 1;
  input.setSelectionRange(start, `${proposed}.`.indexOf(".", start));
  return asking;
}
