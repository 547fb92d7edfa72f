import { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

for (const part of ["app-*.js", "app-*.css"]) {
  test(`after ${part} was cut off, a file that is given opens`, async ({ page, server, files }) => {
    const site = new Site(page, files);
    await page.route("**/{assets/*,*.webmanifest}", (route) =>
      new RegExp(`${part.replace("*", ".*")}|webmanifest`).test(route.request().url())
        ? route.abort()
        : route.continue(),
    );
    await page.goto(server.url);
    await site.button(/^Sounds example/).click();
    await expect(site.messages).toContainText("could not be fetched");
    await page.unrouteAll();
    await site.drop([files.build("Sounds.sbslnk")]);
    await site.expectActive("Sounds.sbslnk");
  });
}

test("an example that was cut off opens at the next try", async ({ page, server, files }) => {
  const site = new Site(page, files);
  await page.goto(server.url);
  await page.route("**/sounds-*", (route) => route.abort(), { times: 1 });
  await site.button(/^Sounds example/).click();
  await expect(site.messages).toContainText("Something went wrong");
  await site.button(/^Sounds example/).click();
  await expect(site.editor).toContainText("Teapot");
});

test("only a browser that is too old is told which are needed", async ({ page, server }) => {
  const notice = page.getByText(/too old.*Firefox 125/);
  await page.goto(server.url);
  await expect(notice).toBeHidden();
  await page.addInitScript("delete Map.groupBy");
  for (const path of ["", "embed.html"]) {
    await page.goto(server.url + path);
    await expect(notice).toBeVisible();
  }
});
