char narrow[] = "café";
const void *wide = L"café"; // error at `L`: a wide literal must be valid UTF-8
int stray = 1 ÿ; // error after `= 1 `: stray byte
