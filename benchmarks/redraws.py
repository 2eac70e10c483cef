"""The usual ways to make the explorers' panels live, for the kernel of ``explorers.py``."""

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from sklearn.metrics import precision_recall_curve, roc_curve


def simulated(rows):
    generator = np.random.default_rng(3)
    truth = generator.random(rows) < 0.2
    return truth, 1 / (1 + np.exp(-generator.normal(2 * truth - 1)))


def _threshold_panels(truth, score):
    """A function that draws the four panels, and returns one that moves their marks."""
    fpr, tpr, _ = roc_curve(truth, score)
    precision, recall, _ = precision_recall_curve(truth, score)
    bars = [np.histogram(score[rows], 40, (0, 1)) for rows in (truth, ~truth)]

    def draw():
        figure, ((top, cells), (roc, pr)) = plt.subplots(2, 2, figsize=(8.5, 4.5))
        for sign, (heights, edges) in zip((1, -1), bars, strict=True):
            top.bar(edges[:-1], sign * heights / heights.max(), 0.023, align="edge")
        roc.plot(fpr, tpr)
        pr.step(recall, precision)
        line, image = top.axvline(0), cells.imshow(np.eye(2), vmin=0, vmax=1)
        texts = [cells.text(column, row, "", ha="center") for row, column in np.ndindex(2, 2)]
        dots = [ax.plot(0, 0, "ko")[0] for ax in (roc, pr)]

        def move(threshold):
            tn, fp, fn, tp = counts = np.bincount(2 * truth + (score >= threshold), minlength=4)
            line.set_xdata([threshold] * 2)
            image.set_data(counts.reshape(2, 2) / [[tn + fp], [fn + tp]])
            for text, count in zip(texts, counts, strict=True):
                text.set_text(f"{count:,}")
            dots[0].set_data([fp / (fp + tn)], [tp / (tp + fn)])
            dots[1].set_data([tp / (tp + fn)], [tp / (tp + fp)])

        return figure, move

    return draw


def threshold_by_interact(truth, score):
    draw = _threshold_panels(truth, score)

    @ipywidgets.interact(threshold=ipywidgets.FloatSlider(0.5, max=1, step=0.01))
    def redraw(threshold):
        draw()[1](threshold)
        plt.show()


def threshold_by_ipympl(truth, score):
    with plt.ioff():
        figure, move = _threshold_panels(truth, score)()
    slider = ipywidgets.FloatSlider(0.5, max=1, step=0.01)
    slider.observe(lambda change: (move(change.new), figure.canvas.draw_idle()), "value")
    move(slider.value)
    display(ipywidgets.VBox([slider, figure.canvas]))


def by_interact(explorer, change):
    """An explorer's own picture, redrawn by matplotlib at each step."""

    @ipywidgets.interact(step=ipywidgets.IntSlider(0, min=-20, max=20))
    def redraw(step):
        change(explorer, step)
        display(explorer.figure())
