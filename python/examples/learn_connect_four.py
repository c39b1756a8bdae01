"""A linear policy learns Connect Four by REINFORCE against random moves, with numpy alone."""

import numpy as np
from numpy.typing import NDArray

import krida

SIZE, STEPS, RATE = 512, 600, 0.003

game = krida.load("connect-four")
random = np.random.default_rng(0)
weights = np.zeros((np.prod(game.observation_shape), game.num_actions), np.float32)


def policy(features: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.float32]:
    logits = np.where(masks, features @ weights, -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


batch = game.batch(SIZE, seed=0)
# For each game in hand, the gradient of the log of how likely the learner's moves were.
traces = np.zeros((SIZE, *weights.shape), np.float32)
for _ in range(STEPS):
    features, is_learners = batch.observations.reshape(SIZE, -1), batch.movers == 1
    chances = policy(features, batch.masks)
    chosen = (chances / random.exponential(size=chances.shape)).argmax(axis=1)
    surprise = (np.eye(game.num_actions, dtype=np.float32)[chosen] - chances) * is_learners[:, None]
    traces += features[:, :, None] * surprise[:, None, :]
    batch.step(np.where(is_learners, chosen, batch.random_actions()))
    weights += RATE * np.tensordot(batch.rewards[batch.done, 0], traces[batch.done], axes=1)
    traces[batch.done] = 0


def learner(position: krida.Position) -> int:
    scores = position.observation().reshape(-1) @ weights
    return max(position.legal_actions(), key=lambda action: scores[action])


wins = krida.simulate(game, games=1000, agents=[learner, "random"])["wins"]
print(f"The learner won {wins[0]} of 1000 games, and random moves won {wins[1]}.")
