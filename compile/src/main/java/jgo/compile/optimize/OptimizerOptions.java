package jgo.compile.optimize;

import jgo.compile.ssa.PassObserver;

/**
 * What the command line asks of the optimizer.
 *
 * @param optimize false under -N
 * @param inline false under -l
 * @param boundsChecks false under -B
 * @param writeBarriers false under -wb=false
 * @param remarkLevel the count of -m
 */
public record OptimizerOptions(
    boolean optimize,
    boolean inline,
    boolean boundsChecks,
    boolean writeBarriers,
    int remarkLevel,
    Remarks remarks,
    PassObserver observer) {}
