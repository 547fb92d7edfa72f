/** The core's advice names the command's flags. These say the same to someone at the page. */
const WORDS: [RegExp, string][] = [
  [/--all-copies changes them all/, "change all copies"],
  [/give --force/, "build it in spite of them"],
  [/as 'xlink clone' does/, "as “Clone an actor” does"],
  [/use 'xlink clone'/, "use “Clone an actor”"],
  [/leave out --elink/, "leave “Its own effects” off"],
  [/leave out --slink/, "leave “Its own sounds” off"],
  [/build it with that file as --base/, "convert it, with that file as the target"],
  [/with 'xlink -i FILE -o FILE'/, "with the right compression"],
  [/with 'xlink merge OLD_GAME MOD --onto NEW_GAME'/, "by opening its source over this version"],
  [/give (them|the game) with --romfs|give --game and --platform/, "open the game"],
  [/choose with --option/, "choose among"],
];

export function inWordsOfThePage(message: string): string {
  return WORDS.reduce((said, [flag, words]) => said.replace(flag, words), message);
}
