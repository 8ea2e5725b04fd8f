"""Games on the page: who holds each command, the steps that they take, and what each may see."""
