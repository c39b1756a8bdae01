"""Do the doubtful readings of Caturvimsati's sources matter? It plots them in `readings.png`."""

import matplotlib.pyplot as plt

import krida

game = krida.load("caturvimsati", options=["Board/3x8", "Double Step/Never"])
comparison = krida.compare(game, all_readings=True, games=2000)
frame = comparison.frame()

figure, panels = plt.subplots(1, 2, sharey=True, figsize=(11, 0.3 * len(frame) + 1))
titles = {"AdvantageP1": "The first player's result", "Moves": "Moves in a game"}
for panel, (metric, title) in zip(panels, titles.items(), strict=True):
    mean, low, high = (frame[f"metrics.{metric}.{part}"] for part in ("mean", "low", "high"))
    panel.errorbar(mean, frame["label"], xerr=(mean - low, high - mean), fmt="o")
    panel.set_title(f"{title}, with 95% intervals")
figure.savefig("readings.png", bbox_inches="tight")

for effect in comparison["effects"]:
    print(f"{effect['option']} changes: {', '.join(effect['differing']) or 'nothing'}")
