"""OpenSpiel's own MCTS plays a variant that is written here, against random moves."""

import numpy as np
from open_spiel.python.algorithms import mcts

import krida.openspiel

MISERE = """
(extends "tic-tac-toe" "Three in a row loses"
    (replace (result Mover Win) (result Mover Loss))
)
"""

game = krida.openspiel.load(krida.loads(MISERE))
random = np.random.RandomState(0)
evaluator = mcts.RandomRolloutEvaluator(random_state=random)
bot = mcts.MCTSBot(game, uct_c=2, max_simulations=200, evaluator=evaluator, random_state=random)

returns = []
for _ in range(10):
    state = game.new_initial_state()
    while not state.is_terminal():
        is_bots = state.current_player() == 1
        state.apply_action(bot.step(state) if is_bots else random.choice(state.legal_actions()))
    returns.append(state.returns()[1])

print(state.position)
print(f"MCTS won {returns.count(1)} of 10 games, and lost {returns.count(-1)}.")
