package jgo.compile.optimize;

import jgo.compile.ssa.PassObserver;

/**
 * What the command line asks of the optimizer.
 *
 * @param optimize false under -N
 * @param inline false under -l
 * @param boundsChecks false under -B
 * @param remarkLevel the count of -m
 */
public record OptimizerOptions(
    boolean optimize,
    boolean inline,
    boolean boundsChecks,
    int remarkLevel,
    Remarks remarks,
    PassObserver observer) {}
