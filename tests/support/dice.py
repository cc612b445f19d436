"""Scripted dice. They fail a test when they run out, and when any are left over."""


class ScriptedDice:
    def __init__(self, faces=""):
        self.left = []
        self.otherwise = None  # A face, or a function that gives one, for every die that is not scripted.
        self.load(faces)

    def load(self, faces):
        assert not self.left, f"dice left over: {self.left}"
        self.left = [int(face) for face in faces if face.isdigit()]

    def __call__(self):
        if self.left:
            return self.left.pop(0)
        assert self.otherwise, "the scripted dice ran out"
        return self.otherwise() if callable(self.otherwise) else self.otherwise

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        assert error or not self.left, f"dice left over: {self.left}"
