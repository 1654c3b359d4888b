// A tournament, for its organiser, its players and the room.
import { reasonOf } from "../core/refusal.js";
import { fragment } from "../core/router.js";
import { isMe, store } from "../core/store.js";
import { t } from "../core/text.js";
import { about } from "../tournament/about.js";
import { boardList, useShownGames } from "../tournament/boards.js";
import { OwnEntry } from "../tournament/entry.js";
import { EntryLink, openEntryLink } from "../tournament/entry-link.js";
import { useLobbyOf, useTournament } from "../tournament/follow.js";
import { Gate } from "../tournament/gate.js";
import { organiserControls } from "../tournament/organiser.js";
import { useNextMatch } from "../tournament/own-matches.js";
import { progress } from "../tournament/progress.js";
import { Projector } from "../tournament/projector.js";
import { podium } from "../tournament/standings.js";
import { Views } from "../tournament/views.js";
import { termsLine } from "../tournament/words.js";
import { Chat } from "../ui/chat.js";
import { button, deadEnd, spinner } from "../ui/controls.js";
import { useTitle } from "../ui/hooks.js";
import { icon } from "../ui/icons.js";
import { card, div, h1, link, p, section } from "../ui/tags.js";
import { useEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

const MOST_BOARDS = 6;

/** @param {{contest: Contest, standing: Wire.Standing | null | undefined}} props */
function Room({ contest, standing }) {
  const { tournament, options, status, organiser, partial } = contest;
  const { lobby, manages } = useLobbyOf(contest);
  // A whole crowd that watched the top boards would slow those very games.
  const games = useShownGames(contest, status === "running" && !partial ? MOST_BOARDS : 0);
  useNextMatch(tournament, { ready: true, contest });
  const invites = status === "open" && isMe(organiser);
  return div(
    "page tournament",
    section(
      "card marquee",
      div(
        "row title",
        div("emblem", icon("trophy")),
        div("grow", h1("", h("bdi", null, options.name)), p("hint", termsLine(options))),
        progress(contest),
      ),
      podium(contest),
      h(OwnEntry, { contest, standing }),
      manages && organiserControls(contest),
    ),
    div(
      "columns",
      div(
        "stack",
        invites && card(t("inviteEntrants"), h(EntryLink, { contest })),
        h(Views, { contest, own: standing, manages }),
        games.length > 0 && card(t("boards"), boardList(contest, games)),
      ),
      div(
        "stack",
        div(
          "buttons even",
          button(t("share"), () => openEntryLink(contest), { icon: "share" }),
          link("button", `t/${tournament}?projector`, icon("screen"), t("projector")),
        ),
        h(Chat, { place: { tournament }, moderator: manages }),
        about(contest, lobby),
      ),
    ),
  );
}

/** @param {PageProps} props */
export default function TournamentPage({ id }) {
  const { contest, entry, failure, reload } = useTournament(id);
  const invite = fragment();
  const refusal = reasonOf(failure);
  const outside = store.door || refusal === "members_only";
  useTitle(contest?.options.name ?? t("tournament"));
  // Once it has done its job, the secret should not be passed on with the address.
  useEffect(() => {
    if (invite && contest && !outside) history.replaceState(null, "", location.href.split("#")[0]);
  });
  if (invite && outside) return h(Gate, { tournament: id, invite, onAdmitted: reload });
  if (failure && refusal !== "offline") return deadEnd(failure);
  if (!contest) return spinner();
  if (new URLSearchParams(location.search).has("projector")) return h(Projector, { contest });
  const standing =
    contest.standingOf(store.me?.player.id ?? "") ?? (contest.partial ? entry?.standing : null);
  return h(Room, { contest, standing });
}
