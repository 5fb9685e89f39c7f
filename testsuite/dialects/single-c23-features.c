// flags: -std=c23 -Wfree-labels -Wmissing-parameter-name
void unnamed(int) {
// ^ warning at `int`: ISO C before C23 needs a name for each parameter of a definition [-Wmissing-parameter-name]
first:;
second: int n; // warning at `int`: ISO C before C23 needs a statement after a label [-Wfree-labels]
end: // warning at `end`: ISO C before C23 needs a statement after a label [-Wfree-labels]
}
