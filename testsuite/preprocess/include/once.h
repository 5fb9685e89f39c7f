#pragma once
int once = 1;
