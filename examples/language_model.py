"""A small language model plays a game, and is then trained on questions by GRPO.

It needs `pip install trl`, which brings PyTorch and Transformers, and it downloads the model. The
defaults only show that the parts fit: to learn anything takes a larger model and far more steps.
"""

import argparse
import tempfile

from datasets import Dataset
from transformers import pipeline, set_seed
from trl import GRPOConfig, GRPOTrainer

from fastmines import text


def play(model: str) -> None:
    generate, env = pipeline("text-generation", model), text.TextEnv(4, 4, 2, max_wasted=5)
    prompt, _ = env.reset(seed=1)
    chat, is_over = [], False
    while not is_over:
        # A small model rambles unless its reply is begun for it.
        chat += [{"role": "user", "content": prompt}, {"role": "assistant", "content": "reveal"}]
        chat = generate(chat, max_new_tokens=8, do_sample=True)[0]["generated_text"]
        reply = chat[-1]["content"]
        prompt, reward, terminated, truncated, info = env.step(reply)
        print(f"{reply!r}\n  {info['move']} is {info['verdict']}, and earns {reward:.2f}")
        is_over = terminated or truncated
    print(prompt)


def score(completions: list, question: list, **_: object) -> list[float]:
    """TRL passes a reward function each column of the data set by its name."""
    replies = [completion[-1]["content"] for completion in completions]
    return list(map(text.score, question, replies))


def train(model: str, tokens: int, steps: int) -> None:
    # The board is so small that a poor model sometimes scores.
    example, *questions = text.questions(2, 3, 1, 1 + steps, logic="single", seed=1, split="train")
    shown = [  # A small model needs to see the form of an answer.
        {"role": "user", "content": example["prompt"]},
        {"role": "assistant", "content": example["answer"]},
    ]
    rows = [
        {"prompt": [*shown, {"role": "user", "content": each["prompt"]}], "question": each}
        for each in questions
    ]
    with tempfile.TemporaryDirectory() as folder:
        config = GRPOConfig(
            folder,
            max_steps=steps,
            max_completion_length=tokens,
            num_generations=8,
            per_device_train_batch_size=8,
            bf16=False,  # so that it runs on any CPU
            logging_steps=1,
            save_strategy="no",
            report_to="none",
        )
        GRPOTrainer(model, score, config, train_dataset=Dataset.from_list(rows)).train()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--tokens", type=int, default=48, help="the longest answer (48)")
    parser.add_argument("--steps", type=int, default=3, help="of training (3)")
    args = parser.parse_args()
    set_seed(1)
    play(args.model)
    train(args.model, args.tokens, args.steps)
