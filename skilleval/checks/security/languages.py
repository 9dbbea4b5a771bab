"""What counts as a program, as opposed to shell commands, and how programs write strings."""

PROGRAM_FENCES = frozenset(
    [
        "python",
        "py",
        "python3",
        "js",
        "javascript",
        "ts",
        "typescript",
        "node",
        "mjs",
        "ruby",
        "go",
        "java",
        "rust",
        "cpp",
        "csharp",
        "php",
    ]
)
PROGRAM_SUFFIXES = ("rb", "r", "go", "php", "pl", "rs", "java", "lua", "pth")
STRING = rb"""\"(?:[^"\\\n]|\\.){0,2000}+"|'(?:[^'\\\n]|\\.){0,2000}+'|`(?:[^`\\]|\\.){0,2000}+`"""
