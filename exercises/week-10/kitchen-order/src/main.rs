use kitchen_order::repaired::main;
