"""simcord's page, made to follow the channel and to take the tour.

It is built for inspecting one message, and has no hooks for this. So these classes override its private
methods, which is why its version is pinned exactly.
"""

import html
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from importlib.resources import files
from typing import Any

from simcord import Env, MemberActor
from simcord.backend.access import can_access_message
from simcord.enums import ComponentType
from simcord.preview import Preview
from simcord.preview._action_plans import _find_scoped_component
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.simulator import emoji_pictures, locale_of
from bot.demo.tour import Tour, View
from bot.phrases import Text, phrase

Step = Callable[[MemberActor], Awaitable[View]]

# The page's own words, and ours. Every page is kept current, so its Refresh is free to be our Welcome.
_LABELS = {
    "SimCord Preview": phrase("demo-page-title"),
    "Viewing as": phrase("demo-page-viewer"),
    "Refresh preview": phrase("demo-page-welcome"),
    "Load earlier messages": phrase("demo-page-earlier"),
    "Newer messages": phrase("demo-page-newer"),
}


class PracticePreview(Preview):
    def __init__(self, env: Env, tour: Tour, view: View, port: int) -> None:
        tables = tour.tables
        super().__init__(
            env,
            view.channel,
            (*tables.players, tables.newcomer, tables.gm),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale=locale_of(tables.language),
            timezone="UTC",
            presentation_time=None,
            assets=emoji_pictures(env),
            port=port,
        )
        self._server = _RestyledServer(self, port, tables.words)
        self.tour, self._last_viewer = tour, view.viewer
        self._newest_shown: dict[str, int | None] = {}  # By page.

    def _initial_target(self, viewer: Any, channel_id: int) -> int | None:
        """The newest message that they can see, whoever wrote it."""
        messages = self.env.backend.messages.get(channel_id, {}).values()
        seen = (each.id for each in messages if can_access_message(self.env, channel_id, each, viewer))
        return max(seen, default=None)

    def _publish(self, page: _Page, **how: Any) -> None:
        """The page scrolls to its target, so each new message becomes that."""
        newest = self._initial_target(page.viewer, page.channel_id)
        if self._newest_shown.get(page.id) != newest:
            self._newest_shown[page.id] = page.target_id = newest
            page.window_end_id = None
        if page is self._action_page:
            self._last_viewer = page.viewer
        super()._publish(page, **how)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        """After a reload, the visitor is still who they were."""
        return super()._open_page(viewer_id or self._last_viewer.id, target_id)

    async def _run_interaction_action(self, *args: Any, republish_all: bool = True) -> dict[str, Any]:
        """A press shows in the other tabs too."""
        return await super()._run_interaction_action(*args, republish_all=republish_all)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """The tour's buttons never reach the bot."""
        plan = super()._prepare_action(page, kind, body)  # It refuses what is not on this page.
        if kind == "refresh":
            return partial(self._take_step, page, self.tour.welcome)
        if kind == "click":
            message = self._target_message(page, int(body["target_id"]))
            button = _find_scoped_component(message, body["control_key"], types=(ComponentType.BUTTON,))
            if self.tour.handles(button["custom_id"]):
                return partial(self._take_step, page, partial(self.tour.press, button["custom_id"]))
        return plan

    async def _take_step(self, page: _Page, step: Step, action: _Action, cursor: int) -> dict[str, Any]:
        view = await step(page.viewer)
        await self.env.settle()
        result = self._finish_action(page, action, "settled", cursor)
        self.channel = view.channel
        for each in self._pages.values():
            self._move(each, view if each is page else View(view.channel, each.viewer))
        self._publish_message_pages(reason="navigation")
        return result

    def _move(self, page: _Page, view: View) -> None:
        if (page.channel_id, page.viewer) != (view.channel.id, view.viewer):
            self._clear_page_assets(page)
            self._reset_queries(page)
            page.channel_id, page.viewer = view.channel.id, view.viewer
            page.modal = page.modal_handle = None
            page.generation += 1


class _RestyledServer(PreviewServer):
    def __init__(self, preview: Preview, port: int, words: Callable[[Text], str]) -> None:
        super().__init__(preview, port)
        self._words = words

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/preview.css":
            response.text += files("bot.demo").joinpath("preview.css").read_text(encoding="utf-8")
        elif request.path == "/":
            for theirs, ours in _LABELS.items():
                response.text = response.text.replace(f">{theirs}", f">{html.escape(self._words(ours))}")
        return response
