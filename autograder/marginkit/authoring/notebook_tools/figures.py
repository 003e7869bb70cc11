"""Each student's own data, and figures with alt text."""

import base64
import html
import tempfile
from io import BytesIO
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from IPython import get_ipython
from IPython.display import display


def _typed_id():
    return "".join(str(globals().get("STUDENT_ID", "")).lower().split())


def own_rng(*purpose):
    """A generator that depends only on your id and on `purpose`, such as a name."""
    return np.random.default_rng(list(f"{_typed_id()} {purpose}".encode()))


def _has_screen():
    return hasattr(get_ipython(), "kernel")


def _show_image(kind, content, alt):
    data = base64.b64encode(content).decode()
    # JupyterLab gives alt text only to HTML. Exports, and the marker, need the plain picture.
    bundle = {
        "text/html": f'<img alt="{html.escape(alt)}" src="data:{kind};base64,{data}">',
        "text/plain": alt,
    }
    if kind == "image/png":
        bundle[kind] = data
    display(bundle, metadata={kind: {"alt": alt}}, raw=True)


def show_figure(fig, alt):
    """`alt` describes it, for anyone who cannot see it."""
    if _has_screen():
        from PIL import Image  # matplotlib's own image library

        fig.savefig(
            full := BytesIO(), format="png", dpi=90, bbox_inches="tight", pil_kwargs={"compress_level": 0}
        )
        Image.open(full).convert("RGB").quantize(255).save(small := BytesIO(), "png")
        _show_image("image/png", small.getvalue(), alt)
    plt.close(fig)


def show_animation(fig, draw, frames, alt, per_second=2):
    """Calls draw(frame) for each of the frames, and plays the result in a loop."""
    if _has_screen():
        from matplotlib.animation import PillowWriter

        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "animation.gif")
            with PillowWriter(fps=per_second).saving(fig, path, dpi=80) as writer:
                for frame in frames:
                    draw(frame)
                    writer.grab_frame()
            _show_image("image/gif", path.read_bytes(), alt)
    plt.close(fig)
