"""The command that shows the example: demo."""

import threading
from argparse import ArgumentParser, Namespace

import ripplegraph
from ripplegraph import config
from ripplegraph.cli.flags import command_line
from ripplegraph.cli.output import print_json
from ripplegraph.operations import OPERATIONS


def add_demo(parser: ArgumentParser) -> None:
    parser.add_argument("--serve", action="store_true", help="Open the web console on it instead.")
    parser.add_argument("--port", type=int, default=8321, help="With --serve. Default: 8321.")
    parser.set_defaults(run=_demo)


def _demo(options: Namespace) -> None:
    from ripplegraph import demo
    from ripplegraph.views import show, show_question

    space = options.space or demo.SPACE
    with ripplegraph.open(options.home, space) as graph:
        demo.load(graph)
        scenes = () if options.serve else demo.SCENES
        results = [graph.call(scene.operation, scene.arguments) for scene in scenes]
    if options.serve:
        _show_console(options, space)
        return
    if options.json:
        print_json(results)
        return
    for scene, result in zip(demo.SCENES, results, strict=True):
        show_question(
            scene.question, command_line(OPERATIONS[scene.operation], scene.arguments, space)
        )
        show(scene.operation, result)


def _show_console(options: Namespace, space: str) -> None:
    import webbrowser

    from ripplegraph.server import running
    from ripplegraph.server.settings import Settings

    def show(url: str) -> None:
        print(f"The console is at {url}/ until you press Ctrl-C.", flush=True)
        # In a thread, since some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    running.serve(Settings(config.workspace(options.home), space, port=options.port), show)
